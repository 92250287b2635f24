std = "lua54"
read_globals = {"golly"}
max_line_length = 160

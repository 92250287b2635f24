local g = golly()
print("inner", io.open("sample.rle") ~= nil)
g.setcell(50, 50, 1)

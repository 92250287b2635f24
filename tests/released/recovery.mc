[M2] (hashlife 0.1.0)
#R B36/S23
#G 3
#C Name: Tub
#C A still life of four cells around an empty one.
$$$$$$$.*$
4 0 0 1 0
5 0 0 2 0
*.*$.*$$$$.*******$
$$$$$***$
4 4 5 0 0
5 6 0 0 0
6 0 3 0 7

[M2] (hashlife 0.1.0)
#R Sprout
#C Name: Within
1 0 0 1 0
2 0 0 1 0
3 0 0 2 0
4 0 0 3 0
5 0 0 4 0
1 2 0 0 0
2 6 0 1 0
3 7 0 0 0
4 8 0 0 0
5 9 0 0 0
6 0 5 0 10

@RULE Sprout
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
0,0,0,0,1,1
1,0,0,0,1,2

[M2] (lifescope)
#R Drift
#G 12
1 0 1 0 0
1 2 0 1 0
2 1 2 0 0
3 0 0 3 0
4 0 0 0 4
5 0 0 0 5
6 0 0 0 6
7 7 0 0 0
#T @RULE Drift
#T 
#T Each cell moves one place east, and its state changes as it goes.
#T A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line
#+ . A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. A long line. The end.
#T 
#T @TABLE
#T n_states:3
#T neighborhood:vonNeumann
#T symmetries:none
#T var a={0,1,2}
#T var b={0,1,2}
#T var c={0,1,2}
#T var d={0,1,2}
#T a,b,c,d,0,0
#T a,b,c,d,1,2
#T a,b,c,d,2,1
#T 
#T @COLORS
#T 1 255 0 0
#T 2 0 0 255
#T 
#T @NAMES
#T 1 red
#T 2 blue

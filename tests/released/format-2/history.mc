[M2] (lifescope)
#R LifeHistory
#G 12
1 0 1 0 4
1 2 3 5 6
2 1 2 0 0
3 0 0 3 0
4 0 0 0 4
5 0 0 0 5
6 0 0 0 6
7 7 0 0 0

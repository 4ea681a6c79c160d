[M2] (lifescope)
#R B36/S23:T40,30
#G 12
#N Two gliders
#O The lifescope project
#C A first comment.
#C
#C A third, with an é.
$$$$..*$...*$.***...*$
4 0 0 0 1
5 0 0 0 2
6 0 0 0 3
$$$$*$.*$**$
4 0 0 5 0
5 0 0 6 0
6 0 0 7 0
7 4 8 0 0

CFLAGS = -g -Wall

calc: calc.c

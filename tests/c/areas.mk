# Each file of the C suite but main.c and suite.c is an area. AREA_FLAGS names them to main.c.
SUITE_FOLDER := $(dir $(lastword $(MAKEFILE_LIST)))
AREAS = $(filter-out main suite,$(sort $(basename $(notdir $(wildcard $(SUITE_FOLDER)*.c)))))
AREA_FLAGS = '-DAREAS(AREA)=$(foreach area,$(AREAS),AREA($(area)))'

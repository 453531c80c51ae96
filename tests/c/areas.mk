# Each file of the C suite but main.c and suite.c is an area.
SUITE_FOLDER := $(dir $(lastword $(MAKEFILE_LIST)))
AREAS = $(filter-out main suite,$(sort $(basename $(notdir $(wildcard $(SUITE_FOLDER)*.c)))))

# Tells main.c to run these areas.
area_flags = '-DAREAS(AREA)=$(foreach area,$(1),AREA($(area)))'

cmake_minimum_required(VERSION 4.4)
project(trace C)
find_package(Welkin REQUIRED)
welkin_add_mod(trace trace.c)

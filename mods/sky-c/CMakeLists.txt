cmake_minimum_required(VERSION 3.22)
project(sky C)

find_package(Welkin REQUIRED)
welkin_add_mod(sky sky.c)

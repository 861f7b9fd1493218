cmake_minimum_required(VERSION 4.4)
project(sky C)

find_package(Welkin REQUIRED)
welkin_add_mod(sky sky.c)

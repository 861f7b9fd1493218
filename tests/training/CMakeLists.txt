wk_test_program(train_motion train_motion.c)

wk_add_folders(.)

wk_module(connection USES base assets world entity PRIVATE net level_files)

wk_module(connection USES base assets world entity)

wk_module(host USES base assets world entity PRIVATE net sim game)

wk_module(host USES base assets world entity PRIVATE game mod net query secure server_mod sim sodium transfer)

// Everything that a mod's server side needs.
#pragma once

#include <welkin/class.h>
#include <welkin/core.h>
#include <welkin/data.h>
#include <welkin/entity.h>
#include <welkin/math.h>
#include <welkin/path.h>
#include <welkin/server.h>

#include "targets.hpp"

ARCHEC_PLUGIN(archec::c::C, archec::c::CTests)

#pragma once

#error "mma.h: the simulator does not support matrix cores"

#pragma once

#error "nvrtc.h: the simulator does not support run-time compilation"

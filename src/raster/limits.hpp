#pragma once

#include <kiln8/surface.hpp>

// Each throws Error for what no surface can have.
namespace kiln8::raster {

void check_size(int width, int height);
void check_depth(Depth depth);

}  // namespace kiln8::raster

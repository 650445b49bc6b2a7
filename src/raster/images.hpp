#pragma once

// What Canvas does with images, for callers that keep their colour tables in a layout of their own.

#include <kiln8/canvas.hpp>

#include "raster/kernels.hpp"

namespace kiln8::raster {

Shading shading_of(const Style& style);

// If the image is the target itself, each row is read whole and then written, from the top down, as on PICO-8.
void blit(const Canvas& canvas, const ConstView& image, const Rect& part, const Point& at, Flip flip,
          const Shading& shading);
void scale(const Canvas& canvas, const ConstView& image, const Rect& part, const Rect& area, Flip flip,
           const Shading& shading);

}  // namespace kiln8::raster

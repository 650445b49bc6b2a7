#include "media/png.hpp"

#include <fmt/core.h>
#include <png.h>

#include <array>
#include <csetjmp>
#include <string>

namespace kiln8::media {
namespace {

constexpr size_t signature_size = 8;
/// Deflate cannot shrink anything further than this.
constexpr uint64_t best_compression_ratio = 1032;
/// libpng inflates whatever follows the last row, only to throw it away.
constexpr size_t most_surplus_bytes = size_t{64} << 10;
constexpr uint32_t pixel_chunk = 0x49444154;  // "IDAT"

/// Drives libpng's full interface, because its simple one corrects gamma.
class Decoder {
 public:
  explicit Decoder(ByteView file) : rest_(file) {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, const char*) {});
    info_ = png_create_info_struct(png_);
    png_set_read_fn(png_, this, feed);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Skips every chunk but those that hold pixels, palette and transparency.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image decode(int longest_side) {
    guarded([&] { png_read_info(png_, info_); });
    Image image{static_cast<int>(png_get_image_width(png_, info_)),
                static_cast<int>(png_get_image_height(png_, info_))};
    if (image.width > longest_side || image.height > longest_side) {
      throw Error(fmt::format("the picture is {}x{}, over the limit of {} pixels a side", image.width, image.height,
                              longest_side));
    }
    if (uint64_t{png_get_rowbytes(png_, info_)} * image.height > rest_.size() * best_compression_ratio) {
      throw Error("the PNG is damaged: it is cut off");
    }
    image.pixels.resize(static_cast<size_t>(image.width) * image.height);
    if (png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE) {
      read_indexed(image);
    } else {
      read_true_colour(image);
    }
    return image;
  }

 private:
  static void fail(png_structp png, const char* message) {
    static_cast<Decoder*>(png_get_error_ptr(png))->failure_ = message;
    png_longjmp(png, 1);
  }

  static bool reads_past_last_row(png_structp png, png_infop info) {
    return png_get_io_chunk_type(png) == pixel_chunk && (png_get_io_state(png) & PNG_IO_CHUNK_DATA) != 0 &&
           (png_get_current_pass_number(png) == PNG_INTERLACE_ADAM7_PASSES ||
            png_get_current_row_number(png) == png_get_image_height(png, info));
  }

  static void feed(png_structp png, uint8_t* to, size_t count) {
    Decoder& decoder = *static_cast<Decoder*>(png_get_io_ptr(png));
    if (count > decoder.rest_.size()) png_error(png, "it is cut off");
    if (reads_past_last_row(png, decoder.info_)) decoder.surplus_bytes_ += count;
    if (decoder.surplus_bytes_ > most_surplus_bytes) png_error(png, "it holds more pixels than its size allows");
    std::copy_n(decoder.rest_.begin(), count, to);
    decoder.rest_ = decoder.rest_.subspan(count);
  }

  /// libpng fails by longjmp, so `calls` may own nothing that has a destructor.
  void guarded(const auto& calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw Error("the PNG is damaged: " + failure_);
    calls();
  }

  void read_rows(uint8_t* top, std::ptrdiff_t pitch, int height) {
    std::vector<uint8_t*> rows(height);
    for (int y = 0; y < height; ++y) rows[y] = top + y * pitch;
    guarded([&] {
      png_read_image(png_, rows.data());
      png_read_end(png_, nullptr);
    });
  }

  void read_true_colour(Image& image) {
    png_set_expand(png_);
    png_set_strip_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    png_set_bgr(png_);
    read_rows(reinterpret_cast<uint8_t*>(image.pixels.data()), image.width * sizeof(uint32_t), image.height);
  }

  std::vector<uint32_t> palette() const {
    png_color* colours = nullptr;
    uint8_t* alphas = nullptr;
    int colour_count = 0;
    int alpha_count = 0;
    png_get_PLTE(png_, info_, &colours, &colour_count);
    png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);
    std::vector<uint32_t> entries(colour_count);
    for (int i = 0; i < colour_count; ++i) {
      const uint32_t alpha = i < alpha_count ? alphas[i] : 0xff;
      entries[i] = alpha << 24 | colours[i].red << 16 | colours[i].green << 8 | colours[i].blue;
    }
    return entries;
  }

  void read_indexed(Image& image) {
    image.palette = palette();
    image.indices = Surface(image.width, image.height);
    const View indices = image.indices;
    png_set_packing(png_);
    read_rows(indices.pixels, indices.pitch, image.height);
    auto pixel = image.pixels.begin();
    for (int y = 0; y < image.height; ++y) {
      for (const uint8_t index : std::span(indices.row(y), image.width)) {
        if (index >= image.palette.size()) throw Error("the PNG is damaged: a pixel lies outside its palette");
        *pixel++ = image.palette[index];
      }
    }
  }

  ByteView rest_;
  size_t surplus_bytes_ = 0;
  std::string failure_;
  png_structp png_;
  png_infop info_;
};

Bytes encode(int width, int height, const void* pixels, std::span<const uint32_t> palette) {
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  header.width = width;
  header.height = height;
  header.format = palette.empty() ? PNG_FORMAT_BGRA : PNG_FORMAT_BGRA_COLORMAP;
  header.colormap_entries = palette.size();
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  Bytes file(size);
  if (png_image_write_to_memory(&header, file.data(), &size, 0, pixels, 0, palette.data()) == 0) {
    throw Error(fmt::format("cannot make a PNG: {}", header.message));
  }
  file.resize(size);
  return file;
}

void require_pixels(int width, int height) {
  if (width <= 0 || height <= 0) throw Error("cannot make a PNG of an empty picture");
}

}  // namespace

bool is_png(ByteView file) { return file.size() >= signature_size && png_sig_cmp(file.data(), 0, signature_size) == 0; }

Image decode_png(ByteView file, int longest_side) {
  if (!is_png(file)) throw Error(file.empty() ? "the file is empty" : "it is not a PNG");
  return Decoder(file).decode(std::min(longest_side, max_side));
}

Bytes encode_png(const Image& image) {
  require_pixels(image.width, image.height);
  if (image.pixels.size() != uint64_t{1} * image.width * image.height) throw Error("the pixels do not fill the image");
  return encode(image.width, image.height, image.pixels.data(), {});
}

Bytes encode_png(ConstView picture, std::span<const uint32_t> palette) {
  require_pixels(picture.width, picture.height);
  Bytes indices;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) indices.push_back(picture.get(x, y));
  }
  if (std::ranges::max(indices) >= palette.size()) throw Error("a pixel lies outside the palette");
  return encode(picture.width, picture.height, indices.data(), palette);
}

}  // namespace kiln8::media

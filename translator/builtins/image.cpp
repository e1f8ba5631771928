// The image functions. Coordinates become offsets in bytes here, so the header need not know the kinds of image.
#include <utility>

#include "kernport/builtins/image_layout.h"
#include "translator/builtins/call.h"

namespace kernport::builtins {

using namespace ir;

namespace {

struct Shape {
  std::string_view type;
  size_t dimensions;
  bool is_array;
};

constexpr Shape kShapes[] = {{"image1d_t", 1, false}, {"image1d_buffer_t", 1, false}, {"image1d_array_t", 1, true},
                             {"image2d_t", 2, false}, {"image2d_array_t", 2, true},   {"image3d_t", 3, false}};

const Shape& shape_of(const Call& call) {
  const std::string& type = call.args[0]->type->name;
  for (const Shape& shape : kShapes) {
    if (shape.type == type) return shape;
  }
  call.refuse("is not supported for " + type);
}

constexpr const char* kSizes[] = {"get_image_width", "get_image_height", "get_image_depth"};
constexpr const char* kPitches[] = {"get_image_pixel_pitch", "get_image_row_pitch", "get_image_slice_pitch"};

ExprPtr property(const Call& call, std::string_view name, TypePtr type = int_type()) {
  return builtin(name, type, {call.args[0]});
}

/// One coordinate of an access.
struct Axis {
  ExprPtr sampler;
  ExprPtr size;
  ExprPtr pitch;
  ExprPtr coordinate;

  ExprPtr offset(int tap = 0) const {
    if (coordinate->type->is_int()) return builtin("pixel_offset", int_type(64), {sampler, size, pitch, coordinate});
    return builtin("tap_offset", int_type(64), {sampler, size, pitch, coordinate, constant(int_type(), tap)});
  }
  ExprPtr weight() const { return builtin("tap_weight", float_type(), {sampler, size, coordinate}); }
};

/// The offset of a pixel. If the access may be `filtered`, that of the layer, and then each axis's taps and weight.
std::vector<ExprPtr> offsets(Call& call, const ExprPtr& sampler, const ExprPtr& given, bool filtered,
                             unsigned layer_mode) {
  const Shape& shape = shape_of(call);
  const ExprPtr position = call.share("position", given);
  const auto axis = [&](size_t i, const ExprPtr& addressing, const ExprPtr& coordinate) {
    return Axis{addressing, call.out.snapshot("image_size", property(call, kSizes[i])),
                call.out.snapshot("image_pitch", property(call, kPitches[i], int_type(64))), coordinate};
  };
  ExprPtr offset;
  if (shape.is_array) {
    ExprPtr layer = part(position, shape.dimensions);
    if (layer->type->is_float()) layer = unary_builtin("rint", layer);
    offset = axis(2, constant(uint_type(), layer_mode), cast(int_type(), layer)).offset();
  }
  std::vector<ExprPtr> located;
  for (size_t i = 0; i < shape.dimensions; ++i) {
    const Axis along = axis(i, sampler, part(position, i));
    if (filtered) {
      for (const int tap : {0, 1}) located.push_back(call.out.snapshot("tap", along.offset(tap)));
      located.push_back(call.out.snapshot("weight", along.weight()));
    } else {
      offset = offset ? binary(Op::Add, offset, along.offset()) : along.offset();
    }
  }
  located.insert(located.begin(), offset ? call.out.snapshot("pixel", offset) : zero(int_type(64)));
  return located;
}

Rule read(const char* function, TypePtr channel) {
  return [=](Call& call) -> ExprPtr {
    if (call.type->is_void()) return nullptr;
    const bool has_sampler = call.args[1]->type->is_opaque();
    if (call.args.size() != (has_sampler ? 3 : 2)) call.refuse("is not supported with a mipmap level or a sample");
    const ExprPtr sampler = has_sampler ? call.share("sampler", call.args[1]) : constant(uint_type(), kSamplerNearest);
    const bool filtered = channel->is_float() && call.args.back()->type->scalar()->is_float();
    std::vector<ExprPtr> args = offsets(call, sampler, call.args.back(), filtered, kSamplerClampToEdge);
    if (channel->is_float()) args.insert(args.begin(), sampler);
    args.insert(args.begin(), call.args[0]);
    const TypePtr type = vector_type(channel, 4);
    if (call.type == type) return call.become(function, std::move(args));
    return cast(call.type, call.run(function, type, std::move(args)));
  };
}

ExprPtr write(Call& call) {
  if (call.args.size() != 3) call.refuse("is not supported with a mipmap level");
  const ExprPtr offset = offsets(call, constant(uint_type(), kSamplerClamp), call.args[1], false, kSamplerClamp)[0];
  const ExprPtr color = call.share("color", widened(call.args[2]));
  return call.become("write_image",
                     {call.args[0], offset, part(color, 0), part(color, 1), part(color, 2), part(color, 3)});
}

ExprPtr dimensions(Call& call) {
  const size_t count = shape_of(call).dimensions;
  return per_component(vector_type(int_type(), count == 3 ? 4 : 2),
                       [&](size_t i) { return i < count ? property(call, kSizes[i]) : zero(int_type()); });
}

}  // namespace

void add_images(Rules& rules) {
  rules.add({"read_imagef", "read_imageh"}, read("read_imagef", float_type()));
  rules.add({"read_imagei", "read_imageui"}, read("read_imagei", int_type()));
  rules.add({"write_imagef", "write_imageh", "write_imagei", "write_imageui"}, write);
  rules.add({"get_image_width", "get_image_height", "get_image_depth", "get_image_channel_data_type",
             "get_image_channel_order"},
            [](Call& call) { return property(call, call.name); });
  rules.add("get_image_array_size", [](Call& call) { return cast(uint_type(64), property(call, "get_image_depth")); });
  rules.add("get_image_dim", dimensions);
}

}  // namespace kernport::builtins

// The image functions. The header has one read and one write for all kinds of image, with three coordinates.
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

void append_coordinates(Call& call, const ExprPtr& given, std::vector<ExprPtr>& args) {
  const Shape& shape = shape_of(call);
  const ExprPtr position = call.share("position", given);
  for (size_t axis = 0; axis < 3; ++axis) {
    if (axis < shape.dimensions) {
      args.push_back(part(position, axis));
    } else {
      args.push_back(axis == 2 && shape.is_array ? part(position, shape.dimensions) : zero(position->type->scalar()));
    }
  }
}

Rule read(const char* function, TypePtr channel) {
  return [=](Call& call) -> ExprPtr {
    if (call.type->is_void()) return nullptr;
    const bool has_sampler = call.args[1]->type->is_opaque();
    if (call.args.size() != (has_sampler ? 3 : 2)) call.refuse("is not supported with a mipmap level or a sample");
    std::vector<ExprPtr> args{call.args[0], has_sampler ? call.args[1] : constant(uint_type(), kSamplerNearest),
                              constant(int_type(), static_cast<int64_t>(shape_of(call).dimensions))};
    append_coordinates(call, call.args.back(), args);
    const TypePtr type = vector_type(channel, 4);
    if (call.type == type) return call.become(function, std::move(args));
    return cast(call.type, call.run(function, type, std::move(args)));
  };
}

ExprPtr write(Call& call) {
  if (call.args.size() != 3) call.refuse("is not supported with a mipmap level");
  std::vector<ExprPtr> args{call.args[0]};
  append_coordinates(call, call.args[1], args);
  const ExprPtr color = call.share("color", widened(call.args[2]));
  for (size_t i = 0; i < 4; ++i) args.push_back(part(color, i));
  return call.become("write_image", std::move(args));
}

ExprPtr property(const Call& call, std::string_view name) { return builtin(name, int_type(), {call.args[0]}); }

ExprPtr dimensions(Call& call) {
  static constexpr const char* kSizes[] = {"get_image_width", "get_image_height", "get_image_depth"};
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

#include "rewriters/opencl/kernel_parameters.h"

#include <map>

#include "rewriters/opencl/space_graph.h"

namespace kernport::opencl {

using namespace ir;

namespace {

TypePtr with_integers(TypePtr type, std::map<TypePtr, TypePtr>& twins) {
  if (!holds_pointers(type)) return type;
  if (type->is_pointer()) return uint_type(64);
  if (type->is_array()) return array_type(with_integers(type->element, twins), type->count);
  TypePtr& known = twins[type];
  if (known != nullptr) return known;
  Type* twin = new_record_type("");
  *twin = *type;
  twin->name += "_argument";
  for (Field& field : twin->fields) field.type = with_integers(field.type, twins);
  return known = twin;
}

void unpack(const ExprPtr& target, const ExprPtr& source, Block& out) {
  const TypePtr type = target->type;
  if (type == source->type || type->is_pointer()) return out.push_back(assign(target, cast(type, source)));
  if (type->is_union)
    return out.push_back(assign(deref(cast(pointer_type(source->type, {}), address_of(target))), source));
  for (size_t i = 0; i < type->part_count(); ++i) unpack(part(target, i), part(source, i), out);
}

bool points_to_pointers(TypePtr pointer) {
  TypePtr element = pointer->element;
  while (element->is_array()) element = element->element;
  return element->is_pointer();
}

}  // namespace

void hide_pointers_in_parameters(Module& module, Function& kernel) {
  std::map<TypePtr, TypePtr> twins;
  Block start;
  for (Variable*& parameter : kernel.parameters) {
    Variable* own = parameter;
    const bool is_pointer = own->type->is_pointer();
    if (is_pointer ? !points_to_pointers(own->type) : !holds_pointers(own->type)) continue;
    const TypePtr passed = is_pointer ? pointer_type(void_type(), own->type->pointee) : with_integers(own->type, twins);
    parameter = module.new_variable(own->name + "_argument", passed);
    start.push_back(declare(own, is_pointer ? cast(own->type, ref(parameter)) : nullptr));
    if (!is_pointer) unpack(ref(own), ref(parameter), start);
  }
  kernel.body.insert(kernel.body.begin(), start.begin(), start.end());
}

}  // namespace kernport::opencl

#include "translator/ir/validate.h"

#include <gmock/gmock.h>

namespace kernport::ir {
namespace {

class Validate : public testing::Test {
 protected:
  static std::string fault(Block body) {
    try {
      validate({.name = "f", .result = void_type(), .body = std::move(body)}, "a pass");
      return "";
    } catch (const InternalError& error) {
      return error.what();
    }
  }

  Module module;
  Variable* x = module.new_variable("x", int_type());
  ExprPtr one = constant(int_type(), 1);
};

TEST_F(Validate, AcceptsGoodCode) {
  EXPECT_EQ(fault({declare(x, one), loop(boolean(true), {jump(StmtKind::Break)})}), "");
}

TEST_F(Validate, NamesTheStepAndTheFault) {
  using testing::HasSubstr;
  EXPECT_THAT(fault({scope({declare(x)}), assign(ref(x), one)}), HasSubstr("after a pass, in 'f'"));
  EXPECT_THAT(fault({scope({declare(x)}), assign(ref(x), one)}), HasSubstr("'x' is out of scope"));
  EXPECT_THAT(fault({declare(x), declare(x)}), HasSubstr("declared twice"));
  EXPECT_THAT(fault({declare(x, binary(Op::Add, one, constant(int_type(64), 1)))}), HasSubstr("wrong types in 1 + 1"));
  EXPECT_THAT(fault({if_then(one, {})}), HasSubstr("malformed"));
  EXPECT_THAT(fault({jump(StmtKind::Break)}), HasSubstr("malformed"));
  EXPECT_THAT(fault({jump(StmtKind::Goto, "nowhere")}), HasSubstr("malformed"));
}

}  // namespace
}  // namespace kernport::ir

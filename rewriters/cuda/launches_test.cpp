#include "rewriters/cuda/launches.h"

#include <gtest/gtest.h>

#include "rewriters/cuda/host_text.h"
#include "rewriters/cuda/tokens.h"

namespace kernport::cuda {
namespace {

TEST(Launches, KeepTheWholeCallee) {
  for (const std::string callee :
       {"k", "::k", "a::b::k", "k<int, 2>", "k<A<B<int>>>", "k<(1 > 2)>", "k<1 < 2>", "table[i + 1]", "(*pointer)",
        "holder->kernel", "pick(x)", "T::template k<int>", "S<int>::k", "name##_kernel", "k_##1"}) {
    EXPECT_EQ(rewrite_launches("if (x) " + callee + "<<<g, b>>>(1);"),
              "if (x) KERNPORT_LAUNCH(g, b) " + callee + "(1);");
    EXPECT_EQ(rewrite_launches("else " + callee + " <<< g, b >>> (1);"),
              "else KERNPORT_LAUNCH(g, b) " + callee + " (1);");
  }
}

TEST(Launches, EndAtTheRightChevrons) {
  EXPECT_EQ(rewrite_launches("k<<<n >> 1, size<A<int>>>>>();"), "KERNPORT_LAUNCH(n >> 1, size<A<int>>) k();");
  EXPECT_EQ(rewrite_launches("k<<<f(A<B<C<int>>>()), 1>>>();"), "KERNPORT_LAUNCH(f(A<B<C<int>>>()), 1) k();");
}

TEST(Launches, StayInsideTheirMacroOrLine) {
  EXPECT_EQ(rewrite_launches("#define RUN(k) (k)<<<1, \\\r\n2>>>()\r\n"),
            "#define RUN(k) KERNPORT_LAUNCH(1, \\\r\n2) (k)()\r\n");
  EXPECT_EQ(rewrite_launches("#if A\n::k<<<1, 2>>>();\n#endif\n"), "#if A\nKERNPORT_LAUNCH(1, 2) ::k();\n#endif\n");
  EXPECT_EQ(rewrite_launches("#define RUN \\\nk<<<1, 2>>>()"), "#define RUN \\\nKERNPORT_LAUNCH(1, 2) k()");
}

TEST(Launches, AreNotFoundInOtherText) {
  for (const char* text : {"// k<<<1, 2>>>()", "puts(\"k<<<1, 2>>>()\");", "R\"(\" k<<<1, 2>>>())\"",
                           "#define ON(g) <<<g, 1>>>", "friend O& operator<<<T>(O&, A<B<C<T>>>);"}) {
    EXPECT_EQ(rewrite_launches(text), text);
  }
}

TEST(HostText, TheHeaderFollowsTheOpeningCommentAndKeepsLineEndings) {
  EXPECT_EQ(with_prologue("/* Licence */\r\nint x;\r\n"), "/* Licence */\r\n#include <kernport_port.h>\r\nint x;\r\n");
  EXPECT_EQ(with_prologue("\xEF\xBB\xBFint x;"), "\xEF\xBB\xBF#include <kernport_port.h>\nint x;");
  EXPECT_EQ(with_prologue("/* a\n */ int x;"), "#include <kernport_port.h>\n/* a\n */ int x;");
}

TEST(Tokens, IgnoreComments) {
  EXPECT_TRUE(defines_main("int\nmain (void) {}"));
  EXPECT_FALSE(defines_main("// int main() {}\nint domain();"));
  EXPECT_EQ(included_names("#include \"a.cu\"\n// #include <b>\n# include <c/d.h>\n"),
            (std::vector<std::string>{"a.cu", "c/d.h"}));
}

}  // namespace
}  // namespace kernport::cuda

package dev.skep.semantic.block;

import dev.skep.exec.function.FunctionKind;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Reads the syntax of function calls. */
public final class Calls {
  private static final Set<AstKind> MODIFIERS =
      EnumSet.of(
          AstKind.TOK_WINDOWSPEC,
          AstKind.TOK_WITHIN_GROUP,
          AstKind.TOK_IGNORE_NULLS,
          AstKind.TOK_RESPECT_NULLS);

  private Calls() {}

  /** True for a call by name, which a cast is not. */
  public static boolean isCall(AstNode node) {
    return switch (node.kind()) {
      case TOK_FUNCTION, TOK_FUNCTIONDI, TOK_FUNCTIONSTAR -> node.child(0).is(AstKind.Identifier);
      default -> false;
    };
  }

  public static boolean isCallOf(AstNode node, String name) {
    return isCall(node) && name(node).equals(name);
  }

  public static boolean isWindow(AstNode node) {
    return isCall(node) && node.last().is(AstKind.TOK_WINDOWSPEC);
  }

  public static boolean isAggregate(AstNode node, FunctionRegistry functions) {
    return isCall(node)
        && !isWindow(node)
        && (node.last().is(AstKind.TOK_WITHIN_GROUP)
            || functions.kind(name(node)) == FunctionKind.AGGREGATE);
  }

  public static String name(AstNode call) {
    return call.child(0).name();
  }

  public static List<AstNode> arguments(AstNode call) {
    return call.from(1).stream().filter(child -> !MODIFIERS.contains(child.kind())).toList();
  }

  /** The same for calls that are written the same. */
  public static String key(AstNode call) {
    return call.toString();
  }
}

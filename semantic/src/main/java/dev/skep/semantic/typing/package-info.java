/**
 * Builds well-typed expressions from bound operands, with Hive's implicit conversions. It knows no
 * names or scopes, and its errors carry no position. Start at {@link
 * dev.skep.semantic.typing.FunctionResolver}. Uses expressions, the function registry and the AST's
 * literals.
 */
package dev.skep.semantic.typing;

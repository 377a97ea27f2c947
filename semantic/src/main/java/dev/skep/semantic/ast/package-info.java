/**
 * The syntax tree, {@link dev.skep.semantic.ast.AstNode}, with Hive's node names and shapes. Hooks
 * read and rewrite it. Uses errors, types and {@code TreeNode}.
 */
package dev.skep.semantic.ast;

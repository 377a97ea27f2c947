/**
 * Turns a statement's text into its syntax tree. Start at {@link dev.skep.semantic.parser.Parser};
 * the grammar is under {@code src/main/antlr3}. Uses the AST, errors, types and settings.
 */
package dev.skep.semantic.parser;

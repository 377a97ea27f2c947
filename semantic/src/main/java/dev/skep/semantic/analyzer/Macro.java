package dev.skep.semantic.analyzer;

import dev.skep.exec.type.Field;
import dev.skep.semantic.ast.AstNode;
import java.util.List;

/** A temporary macro: an expression over typed parameters. */
public record Macro(String name, List<Field> parameters, AstNode body) {}

package dev.skep.semantic.ddl.function;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.permission.Permission;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.type.Field;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Macro;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.ast.TypeSyntax;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.query.Scalars;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** CREATE TEMPORARY MACRO. */
public final class CreateMacro implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    List<Field> parameters =
        statement.find(AstKind.TOK_TABCOLLIST).map(TypeSyntax::fields).orElse(List.of());
    Set<String> names = new HashSet<>();
    for (Field parameter : parameters) {
      if (!names.add(parameter.name())) {
        throw ErrorCode.DUPLICATE_COLUMN.at(statement.child(1).position(), parameter.name());
      }
    }
    Macro macro = new Macro(statement.child(0).name(), parameters, statement.last());
    Permissions permissions = Permissions.of(context.settings());
    // Views and row filters would call it too, in place of current_user() or a mask.
    if (!permissions.allow(Permission.FUNCTIONS)
        && (!macro.name().matches("\\w+") || context.functions().find(macro.name()).isPresent())) {
      throw Permissions.refusal(Permission.FUNCTIONS, "replace " + macro.name() + " by a macro");
    }
    Scalars.over(
        macro.body(),
        parameters.stream().map(each -> Column.fresh(each.name(), each.type())).toList(),
        context);
    return Commands.local("CREATEMACRO", effects -> context.macros().put(macro.name(), macro));
  }
}

package dev.skep.session.check;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.InList;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.parser.Parser;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.plan.Union;
import dev.skep.session.script.Expansion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a {@code ${name}} that stayed as written where it says which data is meant: in a table's
 * name, a partition's value or a path. Hive would run such a statement on the wrong data.
 */
public final class UndefinedVariables {
  private static final String PARTITION = "a partition value";
  private static final String PATH = "a path";

  private final SourceText text;

  public UndefinedVariables(SourceText text) {
    this.text = text;
  }

  /** For a command whose arguments are paths. */
  public void refuseAll() {
    refuse(text.at(0, text.text().length()), PATH);
  }

  public void refuseInSql(Settings settings) {
    AstNode tree;
    try {
      tree = Parser.parse(text, settings);
    } catch (SkepException e) {
      Position place = e.position();
      // Outside quotes a variable is a syntax error, which would not name the cause.
      for (String variable : Expansion.variablesIn(text.text())) {
        int start =
            place == null ? -1 : text.text().lastIndexOf(variable, place.offset() + place.length());
        if (place != null && start >= 0 && start + variable.length() > place.offset()) {
          refuse(text.at(start, variable.length()), "the statement");
        }
      }
      throw e;
    }
    tree.forEach(this::refuseAt);
  }

  /** Finds the values of dynamic partitions, and those that choose the partitions to read. */
  public void refuseInPlan(QueryPlan plan) {
    List<Operator> operators = PlanParts.operators(plan, true);
    Map<Column, List<Expression>> values = new HashMap<>();
    Set<Column> partitionColumns = new HashSet<>();
    for (Operator operator : operators) {
      if (operator instanceof Project project) {
        project.assignments().stream()
            .filter(each -> !each.isIdentity())
            .forEach(each -> values.put(each.column(), List.of(each.value())));
      } else if (operator instanceof Union union) {
        for (int i = 0; i < union.output().size(); i++) {
          List<Expression> sources = new ArrayList<>();
          for (List<Column> branch : union.sources()) {
            sources.add(branch.get(i));
          }
          values.put(union.output().get(i), sources);
        }
      } else if (operator instanceof Scan scan) {
        scan.output().stream()
            .filter(column -> scan.table().partitionColumnNames().contains(column.name()))
            .forEach(partitionColumns::add);
      }
    }
    for (Sink sink : plan.sinks()) {
      if (sink.target() instanceof Target.IntoTable into) {
        sink.columns().stream()
            .skip(into.table().storage().columns().size())
            .forEach(column -> refuseValue(column, values));
      }
    }
    for (Operator operator : operators) {
      for (Expression expression : operator.expressions()) {
        expression.forEach(
            node -> {
              if ((node instanceof Comparison || node instanceof InList)
                  && node.children().stream()
                      .map(UndefinedVariables::uncast)
                      .anyMatch(partitionColumns::contains)) {
                refuseValue(node, values);
              }
            });
      }
    }
  }

  private static Expression uncast(Expression expression) {
    return expression instanceof Cast ? uncast(expression.children().get(0)) : expression;
  }

  /** Uses the values up, so that a column is followed only once. */
  private void refuseValue(Expression value, Map<Column, List<Expression>> values) {
    value.forEach(
        node -> {
          List<Expression> sources = node instanceof Column column ? values.remove(column) : null;
          if (sources != null) {
            sources.forEach(source -> refuseValue(source, values));
          } else if (node instanceof Literal) {
            for (String variable : Expansion.variablesIn(node.toString())) {
              int start = text.text().indexOf(variable);
              if (start >= 0) {
                refuse(text.at(start, variable.length()), PARTITION);
              }
            }
          }
        });
  }

  private void refuseAt(AstNode node) {
    String role = roleOfChildren(node.kind());
    for (AstNode child : role == null ? List.<AstNode>of() : node.children()) {
      if (child.children().isEmpty() || node.is(AstKind.TOK_PARTVAL)) {
        refuse(child.position(), String.valueOf(role));
      }
    }
  }

  private static @Nullable String roleOfChildren(AstKind kind) {
    return switch (kind) {
      case TOK_TABNAME -> "a table name";
      case TOK_CREATEDATABASE, TOK_DROPDATABASE, TOK_SWITCHDATABASE -> "a database name";
      case TOK_PARTVAL -> PARTITION;
      case TOK_DIR,
          TOK_LOAD,
          TOK_EXPORT,
          TOK_IMPORT,
          TOK_LIKEFILE,
          TOK_RESOURCE_URI,
          TOK_TABLELOCATION,
          TOK_PARTITIONLOCATION,
          TOK_DATABASELOCATION,
          TOK_DATABASE_MANAGEDLOCATION,
          TOK_ALTERTABLE_LOCATION,
          TOK_ALTERDATABASE_LOCATION,
          TOK_ALTERDATABASE_MANAGEDLOCATION ->
          PATH;
      default -> null;
    };
  }

  private void refuse(Position part, String role) {
    String written = text.text().substring(part.offset(), part.offset() + part.length());
    for (String variable : Expansion.variablesIn(written)) {
      throw ErrorCode.INVALID_STATEMENT.at(
          text.at(part.offset() + written.indexOf(variable), variable.length()),
          "undefined variable " + variable + " in " + role + "; " + remedy(variable));
    }
  }

  private static String remedy(String variable) {
    if (variable.startsWith("${env:")) {
      return "give it in the environment";
    } else if (variable.startsWith("${system:")) {
      return "give it with -D in SKEP_OPTS";
    }
    return "give it with " + (variable.startsWith("${hiveconf:") ? "--hiveconf" : "--hivevar");
  }
}

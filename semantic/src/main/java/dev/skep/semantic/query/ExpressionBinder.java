package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.ast.TypeSyntax;
import dev.skep.semantic.block.Calls;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Not;
import dev.skep.semantic.typing.Coercions;
import dev.skep.semantic.typing.FunctionResolver;
import dev.skep.semantic.typing.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Resolves the names in an expression and gives it a type. */
final class ExpressionBinder {
  private static final Map<AstKind, Comparison.Kind> COMPARISONS =
      Map.of(
          AstKind.EQUAL, Comparison.Kind.EQUAL,
          AstKind.EQUAL_NS, Comparison.Kind.NULL_SAFE_EQUAL,
          AstKind.NOTEQUAL, Comparison.Kind.NOT_EQUAL,
          AstKind.LESSTHAN, Comparison.Kind.LESS,
          AstKind.LESSTHANOREQUALTO, Comparison.Kind.LESS_OR_EQUAL,
          AstKind.GREATERTHAN, Comparison.Kind.GREATER,
          AstKind.GREATERTHANOREQUALTO, Comparison.Kind.GREATER_OR_EQUAL);

  private static final Set<String> MISSING_VIRTUAL_COLUMNS =
      Set.of(
          "block__offset__inside__file",
          "row__offset__inside__block",
          "raw__data__size",
          "row__id");

  private final BindingContext environment;
  private final Scope scope;
  private final @Nullable Grouping grouping;
  private final @Nullable VolatileValues volatiles;

  ExpressionBinder(BindingContext environment, Scope scope) {
    this(environment, scope, null, null);
  }

  private ExpressionBinder(
      BindingContext environment,
      Scope scope,
      @Nullable Grouping grouping,
      @Nullable VolatileValues volatiles) {
    this.environment = environment;
    this.scope = scope;
    this.grouping = grouping;
    this.volatiles = volatiles;
  }

  BindingContext environment() {
    return environment;
  }

  Scope scope() {
    return scope;
  }

  ExpressionBinder with(Scope other) {
    return new ExpressionBinder(environment, other, grouping, volatiles);
  }

  /** A binder that knows the results of more aggregate or window calls, by {@link Calls#key}. */
  ExpressionBinder knowing(Map<String, Expression> results) {
    return with(scope.knowing(results));
  }

  /** A binder for the clauses that follow GROUP BY. */
  ExpressionBinder after(Grouping groups) {
    return new ExpressionBinder(environment, groups.preferringKeys(scope), groups, volatiles);
  }

  /** A binder for a clause whose input can take more columns. */
  ExpressionBinder hoisting(VolatileValues into) {
    return new ExpressionBinder(environment, scope, grouping, into);
  }

  /**
   * A value that is about to be used several times. After GROUP BY it must stay as the keys have
   * it.
   */
  Expression once(Expression value) {
    return volatiles == null || grouping != null || value.deterministic()
        ? value
        : volatiles.add(value);
  }

  /** Binds a whole expression of a clause. */
  Expression bind(AstNode node) {
    return finish(operand(node), node);
  }

  Expression condition(AstNode node) {
    Expression value = bind(node);
    return at(node, () -> Coercions.condition(value));
  }

  /** Binds whole expressions, of which a star is several. */
  List<Expression> bindAll(List<AstNode> nodes) {
    List<Expression> values = new ArrayList<>();
    for (AstNode node : nodes) {
      if (node.is(AstKind.TOK_ALLCOLREF)) {
        scope
            .star(node.size() == 0 ? null : node.child(0).last())
            .forEach(entry -> values.add(finish(entry.value(), node)));
      } else {
        values.add(bind(node));
      }
    }
    return values;
  }

  /**
   * Makes an expression over the FROM clause's columns into one over the groups, if there are any.
   */
  Expression finish(Expression value, AstNode node) {
    return grouping == null ? value : grouping.overGroups(value, node);
  }

  /** Binds a part of an expression. */
  Expression operand(AstNode node) {
    try {
      return dispatch(node);
    } catch (SkepException e) {
      throw e.orAt(node.position());
    }
  }

  List<Expression> operands(List<AstNode> nodes) {
    List<Expression> values = new ArrayList<>();
    for (AstNode node : nodes) {
      if (node.is(AstKind.TOK_ALLCOLREF)) {
        // Hive leaves partition columns out, unless they have become keys of groups.
        scope.starAsArguments(node.size() == 0 ? null : node.child(0).last()).stream()
            .filter(
                entry -> !entry.partition() || (grouping != null && grouping.isKey(entry.value())))
            .forEach(entry -> values.add(entry.value()));
      } else {
        values.add(operand(node));
      }
    }
    return values;
  }

  /** Places an error that has no position at a node. */
  static <T> T at(AstNode node, Supplier<T> step) {
    try {
      return step.get();
    } catch (SkepException e) {
      throw e.orAt(node.position());
    }
  }

  static Comparison.Kind comparison(AstNode operator) {
    return Objects.requireNonNull(COMPARISONS.get(operator.kind()));
  }

  private Expression dispatch(AstNode node) {
    FunctionResolver functions = environment.functions();
    if (COMPARISONS.containsKey(node.kind())) {
      return environment
          .comparisons()
          .compare(comparison(node), operand(node.child(0)), operand(node.child(1)));
    }
    return switch (node.kind()) {
      case TOK_TABLE_OR_COL -> column(node.child(0));
      case DOT -> dot(node.child(0), node.child(1));
      case LSQUARE -> functions.call("index", operands(node.children()));
      case KW_AND -> Expressions.and(conditions(node.chain()));
      case KW_OR -> Expressions.or(conditions(node.chain()));
      case KW_NOT -> new Not(conditions(node.children()).get(0));
      case CONCATENATE -> functions.call("concat", operands(node.chain()));
      case PLUS -> functions.call(node.size() == 1 ? "positive" : "+", operands(node.children()));
      case MINUS -> functions.call(node.size() == 1 ? "negative" : "-", operands(node.children()));
      case STAR, DIVIDE, MOD, KW_DIV, AMPERSAND, BITWISEOR, BITWISEXOR, TILDE, KW_LIKE, KW_RLIKE ->
          functions.call(node.name(), operands(node.children()));
      case TOK_FUNCTION, TOK_FUNCTIONDI, TOK_FUNCTIONSTAR -> call(node);
      case TOK_SUBQUERY_EXPR ->
          SubqueryBinder.bind(node, this, grouping == null ? scope : grouping.forSubquery(scope));
      default -> Literals.bind(node, environment.settings());
    };
  }

  private List<Expression> conditions(List<AstNode> nodes) {
    List<Expression> conditions = new ArrayList<>();
    for (AstNode node : nodes) {
      Expression value = operand(node);
      conditions.add(at(node, () -> Coercions.condition(value)));
    }
    return conditions;
  }

  private Expression column(AstNode name) {
    Optional<Scope.Entry> entry = scope.find(null, name);
    if (entry.isPresent()) {
      environment.names().column(name, scope);
      return entry.get().value();
    } else if (grouping != null && name.name().equals(Grouping.ID_NAME)) {
      return grouping.id();
    } else if (MISSING_VIRTUAL_COLUMNS.contains(name.name())) {
      throw ErrorCode.UNSUPPORTED.raise("the virtual column " + name.text());
    }
    throw scope.unknown(null, name);
  }

  /** table.column, database.table.column, or a struct's field. */
  private Expression dot(AstNode left, AstNode name) {
    environment.names().part(name);
    if (left.is(AstKind.TOK_TABLE_OR_COL)) {
      AstNode qualifier = left.child(0);
      Optional<Scope.Entry> entry = scope.find(qualifier.name(), name);
      if (entry.isPresent()) {
        environment.names().part(qualifier);
        return entry.get().value();
      } else if (scope.find(null, qualifier).isEmpty()) {
        throw scope.hasQualifier(qualifier.name())
            ? scope.unknown(qualifier.name(), name)
            : scope.unknownQualifier(qualifier, name);
      }
    } else if (left.is(AstKind.DOT) && isDatabase(left.child(0))) {
      return dot(AstNode.of(AstKind.TOK_TABLE_OR_COL, left.position(), left.child(1)), name);
    }
    return environment.functions().call(".", operand(left), Literal.of(name.name()));
  }

  private boolean isDatabase(AstNode node) {
    return node.is(AstKind.TOK_TABLE_OR_COL)
        && !scope.hasQualifier(node.child(0).name())
        && scope.find(null, node.child(0)).isEmpty()
        && environment.context().catalog().findDatabase(node.child(0).name()).isPresent();
  }

  private Expression call(AstNode node) {
    if (!Calls.isCall(node)) {
      return environment.functions().cast(operand(node.child(1)), TypeSyntax.toType(node.child(0)));
    }
    boolean window = Calls.isWindow(node);
    if (window || Calls.isAggregate(node, environment.context().functions())) {
      return scope
          .result(node)
          .orElseThrow(
              () ->
                  ErrorCode.INVALID_STATEMENT.raise(
                      window
                          ? "the window function "
                              + Calls.name(node)
                              + " cannot be used here; use QUALIFY or a subquery"
                          : "the aggregate "
                              + Calls.name(node)
                              + " cannot be used here; use HAVING or a subquery"));
    } else if (Calls.name(node).equals("grouping")) {
      if (grouping == null) {
        throw ErrorCode.INVALID_STATEMENT.raise("grouping() can be used only after GROUP BY");
      }
      return grouping.flags(operands(Calls.arguments(node)), environment.functions());
    }
    return new CallBinder(this).bind(node);
  }
}

package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Suggestions;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Calls;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that an expression can use. A name that this level lacks is looked for in the parent:
 * the query around a subquery, or the FROM clause behind a select list's aliases.
 */
final class Scope {
  static final Scope EMPTY = new Scope(List.of(), Map.of(), null);

  /** How an entry can be reached. */
  enum Reach {
    ALWAYS,
    /** Not by a star: a virtual column, or the merged column of USING. */
    BY_NAME,
    /** Only with its table's alias: a side's column of USING. */
    QUALIFIED,
    /** With its table's alias or by a star: a column whose bare name means another. */
    QUALIFIED_OR_STAR,
    /** Only by a star: the column that stands for all those that USING names. */
    STAR,
    /** Not at all: an alias of the select list, which is here so that an error can say so. */
    NEVER;

    boolean isStarred() {
      return this == ALWAYS || this == QUALIFIED_OR_STAR || this == STAR;
    }
  }

  /**
   * @param qualifier the table's alias; empty if there is none
   * @param partition whether it is a table's partition column, which nothing but stars has selected
   */
  record Entry(String qualifier, String name, Expression value, Reach reach, boolean partition) {
    Entry(String qualifier, String name, Expression value) {
      this(qualifier, name, value, Reach.ALWAYS);
    }

    Entry(String qualifier, String name, Expression value, Reach reach) {
      this(qualifier, name, value, reach, false);
    }

    Entry with(Reach other) {
      return new Entry(qualifier, name, value, other, partition);
    }

    Entry with(Expression other) {
      return new Entry(qualifier, name, other, reach, partition);
    }

    Entry qualifiedBy(String alias) {
      return new Entry(alias, name, value, reach, partition);
    }

    private boolean answersTo(@Nullable String wanted) {
      return wanted == null
          ? reach == Reach.ALWAYS || reach == Reach.BY_NAME
          : wanted.equals(qualifier) && reach != Reach.STAR;
    }

    @Override
    public String toString() {
      return qualifier.isEmpty() ? name : qualifier + "." + name;
    }
  }

  private final List<Entry> entries;
  private final Map<String, Expression> results;
  private final @Nullable Scope parent;
  private final Map<String, List<Entry>> byName;

  private Scope(List<Entry> entries, Map<String, Expression> results, @Nullable Scope parent) {
    this.entries = entries;
    this.results = results;
    this.parent = parent;
    this.byName = entries.stream().collect(Collectors.groupingBy(Entry::name));
  }

  /** A scope whose entries hide this one's. */
  Scope inner(List<Entry> innerEntries) {
    return new Scope(innerEntries, Map.of(), this);
  }

  /** A scope with other entries at this level. */
  Scope replaced(List<Entry> newEntries) {
    return new Scope(newEntries, results, parent);
  }

  /** A scope with each level's entries changed, or left out. */
  Scope rewritten(Function<Entry, Optional<Entry>> rewrite) {
    return new Scope(
        entries.stream().map(rewrite).flatMap(Optional::stream).toList(),
        results,
        parent == null ? null : parent.rewritten(rewrite));
  }

  /** A scope that also has the results of aggregate or window calls, by {@link Calls#key}. */
  Scope knowing(Map<String, Expression> more) {
    Map<String, Expression> all = new HashMap<>(results);
    all.putAll(more);
    return new Scope(entries, all, parent);
  }

  /** The result of a call at the innermost level that has computed it. */
  Optional<Expression> result(AstNode call) {
    Expression here = results.get(Calls.key(call));
    if (here != null || parent == null) {
      return Optional.ofNullable(here);
    }
    return parent.result(call);
  }

  List<Entry> entries() {
    return entries;
  }

  /** What a name means at the innermost level that has it. */
  Optional<Entry> find(@Nullable String qualifier, AstNode name) {
    Optional<Entry> here = findHere(qualifier, name);
    return here.isPresent() || parent == null ? here : parent.find(qualifier, name);
  }

  /** The column of FROM that a bare name means, also through a select list that passes it on. */
  Optional<Entry> findQualified(AstNode name) {
    Entry meant = find(null, name).orElseThrow();
    return visible()
        .filter(entry -> !entry.qualifier().isEmpty() && entry.answersTo(null))
        .filter(entry -> entry.name().equals(meant.name()) && entry.value().equals(meant.value()))
        .findFirst();
  }

  Optional<Entry> findHere(@Nullable String qualifier, AstNode name) {
    List<Entry> matches =
        byName.getOrDefault(name.name(), List.of()).stream()
            .filter(entry -> entry.answersTo(qualifier))
            .toList();
    if (matches.stream().anyMatch(entry -> !entry.value().equals(matches.get(0).value()))) {
      throw ErrorCode.AMBIGUOUS_COLUMN.at(
          name.position(), name.text(), Expressions.join(matches, " or "));
    }
    return matches.stream().findFirst();
  }

  boolean hasQualifier(String qualifier) {
    return visible().anyMatch(entry -> entry.qualifier().equals(qualifier));
  }

  /** The columns of {@code *} or {@code alias.*}. */
  List<Entry> star(@Nullable AstNode alias) {
    return starOver(entries, alias);
  }

  /** The columns of a star in a function's brackets, which USING does not merge. */
  List<Entry> starAsArguments(@Nullable AstNode alias) {
    return starOver(unmerged(entries), alias);
  }

  /** The entries with each side's columns of USING back under the star, where they were. */
  static List<Entry> unmerged(List<Entry> entries) {
    return entries.stream()
        .filter(entry -> entry.reach() != Reach.STAR)
        .map(
            entry -> entry.reach() == Reach.QUALIFIED ? entry.with(Reach.QUALIFIED_OR_STAR) : entry)
        .toList();
  }

  private List<Entry> starOver(List<Entry> candidates, @Nullable AstNode alias) {
    if (alias != null && candidates.stream().noneMatch(entry -> entry.answersTo(alias.name()))) {
      throw ErrorCode.UNKNOWN_ALIAS.at(
          alias.position(), alias.text(), Suggestions.didYouMean(alias.text(), qualifiers()));
    }
    return candidates.stream()
        .filter(entry -> entry.reach().isStarred())
        .filter(entry -> alias == null || entry.qualifier().equals(alias.name()))
        .toList();
  }

  SkepException unknown(@Nullable String qualifier, AstNode name) {
    if (qualifier == null
        && visible()
            .anyMatch(entry -> entry.reach() == Reach.NEVER && entry.name().equals(name.name()))) {
      return ErrorCode.UNKNOWN_COLUMN.at(
          name.position(),
          name.text(),
          "; an alias of the select list cannot be used here, so repeat its expression");
    }
    List<String> candidates =
        visible().filter(entry -> entry.answersTo(qualifier)).map(Entry::name).toList();
    String written = qualifier == null ? name.text() : qualifier + "." + name.text();
    return ErrorCode.UNKNOWN_COLUMN.at(
        name.position(), written, Suggestions.didYouMean(name.text(), candidates));
  }

  /** The error for {@code a.b} where {@code a} is neither a table's alias nor a column. */
  SkepException unknownQualifier(AstNode qualifier, AstNode name) {
    List<String> candidates =
        Stream.concat(qualifiers().stream(), visible().map(Entry::name))
            .map(each -> each + "." + name.text())
            .toList();
    String written = qualifier.text() + "." + name.text();
    return ErrorCode.UNKNOWN_COLUMN.at(
        qualifier.position(), written, Suggestions.didYouMean(written, candidates));
  }

  private List<String> qualifiers() {
    return visible()
        .map(Entry::qualifier)
        .filter(qualifier -> !qualifier.isEmpty())
        .distinct()
        .toList();
  }

  private Stream<Entry> visible() {
    return parent == null ? entries.stream() : Stream.concat(entries.stream(), parent.visible());
  }
}

package dev.skep.semantic.parser;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;

public class ParserTest {
  private static AstNode parse(String sql) {
    return Parser.parse(SourceText.of("test.hql", sql));
  }

  private static String expression(String sql) {
    return Parser.parseExpression(SourceText.of("test.hql", sql))
        .toString()
        .replaceAll("\\(TOK_TABLE_OR_COL (\\w+)\\)", "$1");
  }

  private static String error(String sql) {
    SkepException error = assertThrows(SkepException.class, () -> parse(sql));
    return error.position() + " " + error.detail();
  }

  @Test
  public void buildsHivesTreeForAQuery() {
    assertEquals(
        "(TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME db t) x))"
            + " (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE))"
            + " (TOK_SELECT (TOK_SELEXPR (TOK_FUNCTIONSTAR count) n))"
            + " (TOK_WHERE (> (. (TOK_TABLE_OR_COL x) a) 1)) (TOK_LIMIT 2 1)))",
        parse("SELECT count(*) n FROM db.t x WHERE x.a > 1 LIMIT 1 OFFSET 2").toString());
  }

  @Test
  public void bindsOperatorsAsHiveDoes() {
    assertEquals("(+ (^ (- 2) 1) (* 3 4))", expression("-2 ^ 1 + 3 * 4"));
    assertEquals("(| 1 (& 2 (|| (+ 3 4) 5)))", expression("1 | 2 & 3 + 4 || 5"));
    assertEquals("(or (and (not (= a b)) c) d)", expression("not a = b and c or d"));
    assertEquals("(TOK_FUNCTION isnull (= a b))", expression("a = b is null"));
    assertEquals(
        "(and (TOK_FUNCTION between KW_FALSE a 1 2) b)", expression("a between 1 and 2 and b"));
  }

  @Test
  public void nestsPrefixOperatorsFromTheRight() {
    assertEquals("(- (~ (+ a)))", expression("- ~ + a"));
    assertEquals("(not (! (= a b)))", expression("not ! a = b"));
    assertTrue(error("SELECT " + "NOT ".repeat(100_000) + "a").endsWith("limit of 1000 levels"));
  }

  @Test
  public void tellsABracketedQueryFromABracketedExpression() {
    assertTrue(expression("((select 1) + 1)").startsWith("(+ (TOK_SUBQUERY_EXPR"));
    assertTrue(expression("((select 1) union all (select 2))").startsWith("(TOK_SUBQUERY_EXPR"));
    assertTrue(expression("exp((select 1))").startsWith("(TOK_FUNCTION exp (TOK_SUBQUERY_EXPR"));
    assertTrue(parse("select * from ((select 1) a join b)").child(0).child(0).is(AstKind.TOK_JOIN));
  }

  @Test
  public void takesKeywordsThatAreNotReservedAsNames() {
    AstNode select =
        parse("select date, key, t.order, `from`, 2024_sales, floor, limit from data t limit 1")
            .child(1)
            .child(1);
    assertEquals(
        List.of("date", "key", "order", "from", "2024_sales", "floor", "limit"),
        select.children().stream().map(item -> item.child(0).last().text()).toList());
  }

  @Test
  public void readsEscapesInStrings() {
    String literal = "'a\\tb\\u00e9\\101\\%\\q\\'''\"'";
    assertEquals("a\tbéA\\%q'\"", Parser.parseExpression(SourceText.of("", literal)).stringValue());
  }

  @Test
  public void keepsTheTextOfASubtree() {
    String query = "WITH w AS (SELECT 1) (SELECT (a) FROM t) UNION /* all? */ SELECT 2 ORDER BY 1";
    assertEquals(query, parse("CREATE VIEW v AS " + query + " -- the end").last().source());
  }

  @Test
  public void storesDoubleQuotedNamesWithBackticks() {
    Settings standard = Settings.EMPTY.with(ParserSettings.QUOTED_IDENTIFIERS.key(), "standard");
    AstNode view =
        Parser.parse(
            SourceText.of("", "CREATE VIEW v AS SELECT \"a\"\"`b\", 'c' FROM t"), standard);
    assertEquals("SELECT `a\"``b`, 'c' FROM t", view.last().source());
  }

  @Test
  public void readsTypesAsHivePrintsThem() {
    String type =
        "map<varchar(3),array<struct<date:decimal(5,2),u:uniontype<int,timestamp with local time zone>>>>";
    assertEquals(type, Parser.parseType(type).toString());
  }

  @Test
  public void saysWhatWasExpected() {
    assertEquals("test.hql:2:7 unexpected 'a'; expected BY", error("SELECT a FROM t\nGROUP a"));
    assertEquals(
        "test.hql:1:11 unexpected 'FROM'; expected an expression", error("SELECT a, FROM t"));
    assertEquals(
        "test.hql:1:22 unexpected end of the statement; expected an expression",
        error("SELECT a FROM t WHERE"));
    assertEquals("test.hql:1:8 this string has no closing quote", error("SELECT 'a FROM t"));
    assertTrue(
        error("CREATE TABLE t (order int)")
            .endsWith("a reserved word needs backticks to be a name"));
  }

  @Test
  public void suggestsAMisspeltKeyword() {
    assertEquals("test.hql:1:1 unexpected 'SELCT'; did you mean 'SELECT'?", error("SELCT 1"));
    assertEquals("test.hql:1:10 unexpected 'FORM'; did you mean 'FROM'?", error("SELECT a FORM t"));
    assertEquals(
        "test.hql:1:17 unexpected 'WHER'; did you mean 'WHERE'?",
        error("SELECT a FROM t WHER a > 1"));
  }

  @Test
  public void refusesWhatIsNotSupportedByName() {
    assertEquals("test.hql:1:1 GRANT is not supported", error("grant select on t to user ann"));
    assertEquals(
        "test.hql:1:1 CREATE SCHEDULED QUERY is not supported",
        error("create scheduled query q every 1 hour as select 1"));
    assertTrue(error("alter table t archive").endsWith("archiving partitions is not supported"));
  }

  @Test
  public void keepsLongChainsOffTheStack() {
    AstNode or = Parser.parseExpression(SourceText.of("", "a" + " OR a".repeat(50_000)));
    assertEquals(50_001, or.chain().size());
    AstNode union = parse("SELECT 1" + " UNION SELECT 1".repeat(5_000)).child(0).child(0).child(0);
    assertEquals(5_001, union.chain().size());
  }

  @Test
  public void refusesDeepNestingBeforeParsing() {
    assertTrue(error("SELECT " + "(".repeat(100_000)).endsWith("exceeds the limit of 1000 levels"));
    assertTrue(
        error("CREATE TABLE t (a " + "array<".repeat(100_000))
            .endsWith("exceeds the limit of 1000 levels"));
  }

  @Test
  public void hasAKindForEveryNodeOfTheGrammar() {
    Set<String> grammar =
        TokenNames.all().values().stream()
            .filter(name -> name.startsWith("TOK_"))
            .collect(Collectors.toCollection(TreeSet::new));
    Set<String> kinds =
        Stream.of(AstKind.values())
            .map(AstKind::name)
            .filter(name -> name.startsWith("TOK_"))
            .collect(Collectors.toCollection(TreeSet::new));
    assertEquals(grammar, kinds);
  }
}

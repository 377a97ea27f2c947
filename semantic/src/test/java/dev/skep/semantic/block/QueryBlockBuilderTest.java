package dev.skep.semantic.block;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.parser.Parser;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Test;

public class QueryBlockBuilderTest {
  private static QueryBlock block(String sql) {
    return new QueryBlockBuilder(FunctionRegistry.builtIn())
        .block(Parser.parse(SourceText.of("", sql)));
  }

  private static List<String> sources(Map<String, AstNode> nodes) {
    return nodes.values().stream().map(AstNode::source).toList();
  }

  @Test
  public void recordsAliasesInOrder() {
    QueryBlock block = block("WITH w AS (SELECT 1) SELECT 1 FROM db.T, (SELECT 1) s JOIN w AS x");
    assertEquals(List.of("t", "s", "x"), List.copyOf(block.aliases().keySet()));
    assertEquals(Set.of("w"), block.namedQueries().keySet());
  }

  @Test
  public void refusesAnAliasThatIsUsedTwice() {
    assertEquals(
        ErrorCode.DUPLICATE_ALIAS,
        assertThrows(SkepException.class, () -> block("SELECT 1 FROM t, u T")).code());
  }

  @Test
  public void recordsEachAggregateOnceAndLeavesASubquerysAlone() {
    Destination select =
        block(
                "SELECT sum(a), rank() OVER (ORDER BY max(b)) FROM t HAVING sum(a) > (SELECT min(c) FROM u) ORDER BY count(*)")
            .destinations()
            .get(0);
    assertEquals(List.of("sum(a)", "max(b)", "count(*)"), sources(select.aggregations()));
    assertEquals(List.of("rank() OVER (ORDER BY max(b))"), sources(select.windows()));
  }

  @Test
  public void keepsTheDestinationsOfAMultiInsertApart() {
    QueryBlock block =
        block("FROM t INSERT INTO a SELECT sum(x) INSERT INTO b SELECT x WHERE x > 0");
    assertEquals(
        List.of(true, false),
        block.destinations().stream().map(Destination::isAggregated).toList());
  }
}

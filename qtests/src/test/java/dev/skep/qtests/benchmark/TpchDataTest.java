package dev.skep.qtests.benchmark;

import static org.junit.Assert.assertFalse;

import dev.skep.hooks.Syntax;
import dev.skep.semantic.ast.AstKind;
import java.io.IOException;
import org.junit.Test;

public class TpchDataTest {
  @Test
  public void everyQueryIsHiveQl() throws IOException {
    for (int number = 1; number <= TpchData.QUERIES; number++) {
      for (String statement : TpchData.query(number)) {
        assertFalse(
            statement,
            Syntax.findAll(Syntax.parseStatement(statement), AstKind.TOK_SELECT).isEmpty());
      }
    }
  }
}

package dev.skep.semantic.parser;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SourceText;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import org.antlr.runtime.Token;

/** Statements that Hive has and Skep does not, known by their first words and refused by name. */
final class UnsupportedStatements {
  private static final int LONGEST = 4;

  private static final Set<String> OPENINGS =
      Set.of(
          ("START TRANSACTION,COMMIT,ROLLBACK,GRANT,REVOKE,LOCK,UNLOCK,"
                  + "REPL,KILL QUERY,PREPARE,EXECUTE,CREATE ROLE,DROP ROLE,CREATE INDEX,ALTER INDEX,DROP INDEX,"
                  + "CREATE SCHEDULED QUERY,ALTER SCHEDULED QUERY,DROP SCHEDULED QUERY,CREATE CONNECTOR,ALTER CONNECTOR,"
                  + "DROP CONNECTOR,SHOW CONNECTORS,CREATE REMOTE,CREATE RESOURCE PLAN,ALTER RESOURCE PLAN,"
                  + "DROP RESOURCE PLAN,SHOW RESOURCE,SHOW GRANT,SHOW ROLE,"
                  + "SHOW ROLES,SHOW CURRENT ROLES,SHOW PRINCIPALS,SHOW INDEX,SHOW INDEXES")
              .split(","));

  private UnsupportedStatements() {}

  static void refuse(List<Token> tokens, SourceText source) {
    int first = tokens.get(0).getType() == HiveQlParser.KW_EXPLAIN ? 1 : 0;
    StringJoiner words = new StringJoiner(" ");
    for (Token token : tokens.subList(first, Math.min(first + LONGEST, tokens.size() - 1))) {
      words.add(token.getText().toUpperCase(Locale.ROOT));
      if (OPENINGS.contains(words.toString())) {
        throw ErrorCode.UNSUPPORTED.at(Tokens.position(tokens.get(first), source), words);
      }
    }
  }
}

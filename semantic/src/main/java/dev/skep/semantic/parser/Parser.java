package dev.skep.semantic.parser;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.ast.TypeSyntax;
import java.util.List;
import org.antlr.runtime.Token;

/** Parses statements, expressions and types. Errors give a position and what was expected. */
public final class Parser {
  /** How deep brackets, operators and joins may nest. Chains of AND, OR and UNION ALL are flat. */
  public static final int MAX_DEPTH = 1000;

  private Parser() {}

  /** The words that the grammar knows, in alphabetical order. */
  public static List<String> keywords() {
    return Keywords.all().keySet().stream().sorted().toList();
  }

  /** Parses one statement as the settings say that quotes are meant. */
  public static AstNode parse(SourceText source, Settings settings) {
    boolean standard = settings.get(ParserSettings.QUOTED_IDENTIFIERS).equalsIgnoreCase("standard");
    return parse(standard ? Tokens.withBackticksForDoubleQuotes(source) : source);
  }

  public static AstNode parse(SourceText source) {
    return parse(source, StartRule.STATEMENT);
  }

  public static AstNode parseExpression(SourceText source) {
    return parse(source, StartRule.EXPRESSION);
  }

  /** Parses a type as Hive prints it, such as {@code map<string,array<int>>}. */
  public static DataType parseType(String text) {
    return TypeSyntax.toType(parse(SourceText.of("type", text), StartRule.TYPE));
  }

  /** The same, with the fields of its structs in the letter case of the text. */
  public static DataType parseDeclaredType(String text) {
    return TypeSyntax.asWritten(parse(SourceText.of("type", text), StartRule.TYPE));
  }

  private static AstNode parse(SourceText source, StartRule rule) {
    List<Token> tokens = Tokens.of(source);
    if (rule == StartRule.STATEMENT) {
      UnsupportedStatements.refuse(tokens, source);
    }
    try {
      return new AstBuilder(source, tokens).build(rule.parse(tokens));
    } catch (StrictParser.Refusal refusal) {
      throw ErrorCode.UNSUPPORTED.at(Tokens.position(refusal.token, source), refusal.getMessage());
    } catch (StrictParser.Mismatch e) {
      throw new SyntaxErrors(source, tokens, rule).explain(e.index).causedBy(e);
    }
  }
}

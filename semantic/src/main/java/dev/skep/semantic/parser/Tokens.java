package dev.skep.semantic.parser;

import static dev.skep.semantic.parser.HiveQlParser.DOT;
import static dev.skep.semantic.parser.HiveQlParser.Identifier;
import static dev.skep.semantic.parser.HiveQlParser.IntegralLiteral;
import static dev.skep.semantic.parser.HiveQlParser.Number;
import static dev.skep.semantic.parser.HiveQlParser.NumberLiteral;
import static dev.skep.semantic.parser.HiveQlParser.Numeral;
import static dev.skep.semantic.parser.HiveQlParser.QuotedIdentifier;
import static dev.skep.semantic.parser.HiveQlParser.SEMICOLON;
import static dev.skep.semantic.parser.HiveQlParser.StringLiteral;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.Token;

/** Runs the lexer, then settles the tokens whose type depends on their neighbours. */
final class Tokens {
  private static final Pattern NUMERAL =
      Pattern.compile("(?i)\\d+(?:([YSL])|(?:\\.\\d*)?(?:E[-+]?\\d+)?(BD|D|F)?)");

  private Tokens() {}

  /** The tokens of a text; the last is EOF. */
  static List<Token> of(SourceText source) {
    List<Token> tokens = lex(source);
    if (tokens.size() > 1 && tokens.get(tokens.size() - 2).getType() == SEMICOLON) {
      tokens.remove(tokens.size() - 2);
    }
    for (int i = tokens.size() - 2; i >= 0; i--) {
      Token token = tokens.get(i);
      boolean afterDot = i > 0 && tokens.get(i - 1).getType() == DOT;
      switch (token.getType()) {
        case Identifier -> {
          if (!afterDot) {
            token.setType(Keywords.typeOf(token.getText(), tokens.get(i + 1).getType()));
          }
        }
        case QuotedIdentifier -> {
          String quoted = token.getText();
          token.setType(Identifier);
          token.setText(quoted.substring(1, quoted.length() - 1).replace("``", "`"));
        }
        case Numeral -> token.setType(numeralType(token, source));
        default -> {}
      }
    }
    Brackets.classify(tokens, source);
    return tokens;
  }

  /**
   * The same statement for the default settings, so that stored text such as a view's keeps its
   * meaning.
   */
  static SourceText withBackticksForDoubleQuotes(SourceText source) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Token token : lex(source)) {
      if (token.getType() == StringLiteral && token.getText().startsWith("\"")) {
        Position position = position(token, source);
        String name = token.getText().substring(1, position.length() - 1);
        text.append(source.text(), copied, position.offset());
        text.append('`').append(name.replace("\"\"", "\"").replace("`", "``")).append('`');
        copied = position.offset() + position.length();
      }
    }
    text.append(source.text(), copied, source.text().length());
    return new SourceText(
        source.origin(), text.toString(), source.firstLine(), source.firstColumn());
  }

  static Position position(Token token, SourceText source) {
    if (token.getType() == Token.EOF) {
      return source.at(source.text().stripTrailing().length(), 0);
    }
    CommonToken placed = (CommonToken) token;
    return source.at(placed.getStartIndex(), placed.getStopIndex() - placed.getStartIndex() + 1);
  }

  private static List<Token> lex(SourceText source) {
    HiveQlLexer lexer = new HiveQlLexer(new ANTLRStringStream(source.text()));
    List<Token> tokens = new ArrayList<>();
    try {
      do {
        tokens.add(lexer.nextToken());
      } while (tokens.get(tokens.size() - 1).getType() != Token.EOF);
    } catch (HiveQlLexer.Failure failure) {
      throw ErrorCode.SYNTAX.at(
          source.at(failure.offset, 1), describeFailure(source.text(), failure.offset));
    }
    return tokens;
  }

  private static String describeFailure(String text, int offset) {
    int c = text.codePointAt(offset);
    return switch (c) {
      case '\'', '"' -> "this string has no closing quote";
      case '`' -> "this name has no closing backtick";
      case '/' -> "this comment has no closing */";
      case '\u2018', '\u2019', '\u201C', '\u201D' -> "unexpected curly quote; use a straight one";
      case '$' -> "unexpected '$'; is a variable undefined?";
      default -> {
        String hint = Character.isLetter(c) ? "; put such a name in backticks" : "";
        yield String.format(Locale.ROOT, "unexpected character '%c' (U+%04X)%s", c, c, hint);
      }
    };
  }

  /** What begins with a digit is a number, or else a name such as 2024_sales. */
  private static int numeralType(Token token, SourceText source) {
    Matcher numeral = NUMERAL.matcher(token.getText());
    if (numeral.matches()) {
      return numeral.group(1) != null
          ? IntegralLiteral
          : numeral.group(2) != null ? NumberLiteral : Number;
    }
    if (token.getText().contains(".")) {
      throw ErrorCode.SYNTAX.at(
          position(token, source), "'" + token.getText() + "' is not a number");
    }
    return Identifier;
  }
}

package dev.skep.semantic.parser;

import java.util.List;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.CommonTokenStream;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.Token;
import org.antlr.runtime.TokenSource;
import org.antlr.runtime.tree.CommonTree;

/** The grammar's entry points. */
enum StartRule {
  STATEMENT,
  EXPRESSION,
  TYPE;

  /** Parses tokens that end with EOF. */
  CommonTree parse(List<Token> tokens) {
    HiveQlParser parser = new HiveQlParser(new CommonTokenStream(new ListSource(tokens)));
    try {
      return switch (this) {
        case STATEMENT -> parser.wholeStatement().getTree();
        case EXPRESSION -> parser.wholeExpression().getTree();
        case TYPE -> parser.wholeType().getTree();
      };
    } catch (RecognitionException e) {
      throw new StrictParser.Mismatch(e);
    }
  }

  private static final class ListSource implements TokenSource {
    private final List<Token> tokens;
    private int next;

    ListSource(List<Token> tokens) {
      this.tokens = tokens;
    }

    @Override
    public Token nextToken() {
      return next < tokens.size() ? tokens.get(next++) : new CommonToken(Token.EOF);
    }

    @Override
    public String getSourceName() {
      return "statement";
    }
  }
}

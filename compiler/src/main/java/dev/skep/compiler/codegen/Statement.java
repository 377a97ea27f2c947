package dev.skep.compiler.codegen;

import java.util.List;

/** Generated Java. Nothing jumps, so any run of statements can move into a method of its own. */
sealed interface Statement {
  /** The characters of source, which is a fair measure of the bytecode too. */
  int length();

  void render(StringBuilder out, int depth);

  static int length(List<Statement> statements) {
    return statements.stream().mapToInt(Statement::length).sum();
  }

  /** One simple statement. */
  record Line(String text) implements Statement {
    @Override
    public int length() {
      return text.length();
    }

    @Override
    public void render(StringBuilder out, int depth) {
      out.append("  ".repeat(depth)).append(text).append('\n');
    }
  }

  /** An if, a loop or a method, with the else branch if there is one. */
  record Block(String header, List<Statement> body, List<Statement> otherwise, int length)
      implements Statement {
    Block(String header, List<Statement> body, List<Statement> otherwise) {
      this(
          header,
          body,
          otherwise,
          header.length() + Statement.length(body) + Statement.length(otherwise));
    }

    @Override
    public void render(StringBuilder out, int depth) {
      new Line(header + " {").render(out, depth);
      body.forEach(statement -> statement.render(out, depth + 1));
      if (!otherwise.isEmpty()) {
        new Line("} else {").render(out, depth);
        otherwise.forEach(statement -> statement.render(out, depth + 1));
      }
      new Line("}").render(out, depth);
    }
  }
}

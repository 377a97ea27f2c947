package dev.skep.session;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.ast.AstNode;
import dev.skep.session.footprint.FunctionUse;

/**
 * A statement that is parsed and analyzed, and has locked and changed nothing. {@link
 * SqlDriver#footprint} says what it will read and write, so a caller can order it among others.
 *
 * @param tree as the hooks left it, to be analyzed anew if a table changes before it is locked
 * @param settings with the statement's time and database, and the jars of its functions
 */
record PreparedSql(
    AstNode tree,
    AnalyzedStatement statement,
    FunctionUse functions,
    Settings settings,
    Hooks hooks) {}

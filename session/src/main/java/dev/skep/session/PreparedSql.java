package dev.skep.session;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.ast.AstNode;

/**
 * A statement that is parsed and analyzed, and has locked and changed nothing. Its inputs and
 * outputs say what it will read and write, so a caller can order it among others before executing.
 *
 * @param tree as the hooks left it, to be analyzed anew if a table changes before it is locked
 * @param settings with the statement's time and database, and the jars of its functions
 */
record PreparedSql(AstNode tree, AnalyzedStatement statement, Settings settings, Hooks hooks) {}

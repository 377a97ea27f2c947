/*
 * The root of the grammar: a whole statement. Trees have Hive's token names and shapes.
 *
 * Nothing backtracks. A token named KW_X is the word X, reserved unless nonReserved lists it. A bracket
 * that opens a query arrives as QUERY_LPAREN (see Tokens), so one token tells a subquery from a
 * bracketed expression or join. Where "greedy" marks a choice, a word could be a keyword or a name
 * and the first alternative wins, as it does in Hive.
 */
parser grammar HiveQlParser;

options {
  tokenVocab = HiveQlLexer;
  output = AST;
  ASTLabelType = CommonTree;
  superClass = StrictParser;
}

// Each comes before those that it uses: ANTLR takes a rule that nothing has called yet to end the input.
import Materializations, Changes, Commands, Alterations, Snapshots, Transactions, Tables, Queries, Expressions, Types;

tokens { TOK_EXPLAIN; }

@header { package dev.skep.semantic.parser; }

wholeStatement : (explain | statement) EOF! ;

explain
  : KW_EXPLAIN explainOption* statement -> ^(TOK_EXPLAIN statement explainOption*)
  ;

explainOption : Identifier | KW_EXTENDED | KW_FORMATTED | KW_ANALYZE ;

statement
  : queryStatement | changeStatement | tableStatement | alterStatement | optimizeTable
  | abortStatement | command | materializedViewStatement | exportStatement
  ;

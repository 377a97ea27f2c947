package dev.skep.semantic.block;

/** Something that gives rows: one SELECT, or a set operation over several. */
public sealed interface QueryExpression permits QueryBlock, SetOperation {}

/**
 * The statements other than queries, one class each in the packages below. {@link
 * dev.skep.semantic.ddl.DdlStatements} finds a statement's analyzer. They read the catalog and list
 * files, and leave all changes to {@link dev.skep.semantic.analyzer.Effects}.
 */
package dev.skep.semantic.ddl;

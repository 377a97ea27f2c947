package dev.skep.semantic.catalog;

import java.util.List;

/**
 * A view's query. Its columns are the table's data columns and then its partition columns.
 *
 * @param database where the text's unqualified names are looked up
 * @param queryColumns the names that the query's columns had when the view was made. If a star now
 *     stands for more columns, the view's are found among them by these names.
 */
public record View(String text, String database, List<String> queryColumns) {}

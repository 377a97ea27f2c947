package dev.skep.semantic.catalog;

/** Where a table lies. Several may lie in one place. */
public record TablePlace(TableName table, String location) {}

#!/bin/sh
sed "s/^/$label /"

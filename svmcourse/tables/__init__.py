"""Your own table, from a CSV, TSV or xlsx file."""

from svmcourse.tables.files import EXTENSIONS, MAX_BYTES, MAX_MB
from svmcourse.tables.table import Table, load_table, read_table

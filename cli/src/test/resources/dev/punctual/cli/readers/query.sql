/* Totals /* by day */ */
SELECT `a;b`, 'it\'s; café', r'\' -- ; a remark
FROM sales WHERE region = "north";

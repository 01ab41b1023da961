kind: fault
name: delay
summary: Makes every message at a port late

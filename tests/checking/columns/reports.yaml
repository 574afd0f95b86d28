# Reports as language models and people word them. test_cases.py explains the marks.
- name: a chatty summary
  table: &sales "Region,Q1 revenue ($),Q2 revenue ($),Customers,Margin\nNorth,1200,1500,48,31%\nSouth,800,720,35,24%\nEast,950,1140,41,28%\nWest,400,640,16,35%\n"
  text: >-
    The company delivered a strong second quarter, with total revenue climbing to $[4,000|ok], up [19.4%|ok] from $[3,350|ok] in Q1.
    North remained the [top|ok] performer, generating an impressive $[1,600|WRONG] in Q2 revenue.
    Driven by robust demand, West surged [60%|ok] to reach $[640|ok].
    Unfortunately, South saw revenue [decline|ok] by [15%|WRONG], slipping from $[800|ok] to $[720|ok].
    East, meanwhile, serves [41|ok] customers at a healthy [38%|WRONG] margin.
- name: the measure is implied
  table: *sales
  text: "North [grew|ok] [25%|ok] to $[1,500|ok] in Q2. South [rose|WRONG] in Q2. East brought in $[1,240|WRONG] in Q2."
- name: headings carry the subject
  table: *sales
  text: "# Q2 report\n\n## North\n\nRevenue reached $[1,500|ok], and the margin was [31%|ok].\n\n## South\n\n- Customers: [48|WRONG]\n- Margin: [24%|ok]\n"
- name: a lead-in carries the measure
  table: *sales
  text: "Q2 revenue by region:\n\n- North: $[1,500|ok]\n- South: $[800|WRONG]\n- East: $[1,140|ok]\n"
- name: a table in the report
  table: *sales
  text: "| Region | Q2 revenue | Customers |\n|---|---|---|\n| North | [1,500|ok] | [48|ok] |\n| South | [720|ok] | [53|WRONG] |\n"
- {name: hard wraps, table: *sales, text: "North has\n[48|ok] customers and South has a\nmargin of [42%|WRONG]."}
- {name: brackets, table: *sales, text: "North ([48|ok] customers) and East ([44|WRONG] customers) lead. In Q2 revenue, North ($[1,500|ok]) was followed by East ($[1,140|ok]) and South ($[620|WRONG])."}
- {name: changes are ranked, table: *sales, text: "West had the [fastest|ok] revenue growth. South's revenue grew the [most|WRONG]. North had the [largest|ok] increase in revenue."}
- {name: leaders, table: *sales, text: "North [led|ok] with $[1,500|ok] of revenue in Q2. The region with the [most|WRONG] customers was East. South [trailed|ok] East in customers. North [trailed|WRONG] West in customers."}
- {name: ranges, table: *sales, text: "Margins ranged from [24%|ok] to [35%|ok]. Q1 revenue varied between [400|ok] and [1,400|WRONG]."}
- {name: together, table: *sales, text: "North and East together had [89|ok] customers. Combined, South and West brought in $[1,460|WRONG] of revenue in Q2."}
- {name: denials, table: *sales, text: "South's revenue did not [grow|ok]. North's revenue did not [rise|WRONG]. [No|ok] region has more than 50 customers."}
- {name: other measures, table: *sales, text: "North's profit was [1,500|?]. South has [35|?] employees. East opened [41|?] stores. Costs in the West were $[640|?]. Our rival has [48|?] customers."}
- {name: other periods, table: *sales, text: "North's revenue was [1,500|?] in Q3. North expects revenue of [1,800|?] next quarter. North aims for [60|?] customers."}
- {name: other names, table: *sales, text: "Central has [48|?] customers. North did well. Acme Corp has [90|?] customers."}
- {name: totals move, table: *sales, text: "Overall revenue [fell|WRONG] in Q2. Total revenue [rose|ok] by $[650|ok]."}
- name: months in long form
  table: &months "Month,Product,Units,Revenue\nJan 2024,Lamp,10,$500\nJan 2024,Desk,4,$1200\nFeb 2024,Lamp,14,$700\nFeb 2024,Desk,3,$900\nMar 2024,Lamp,12,$600\nMar 2024,Desk,6,$1800\n"
  text: >-
    Lamps sold [14|ok] units in February. Desk revenue [doubled|ok] from February to March. Total revenue in March was $[2,400|ok].
    Lamp revenue [rose|WRONG] in March. Desks brought in $[3,900|ok] in total. Lamp units [peaked|WRONG] in March.
    In January, revenue was $[1,900|WRONG]. March had the [highest|ok] revenue. Desks made up [75%|ok] of March revenue.
- name: a statement
  table: "($ in millions),2023,2024\nRevenue,410.0,492.0\nCost of sales,(250.0),(280.5)\nGross profit,160.0,211.5\nGross margin,39.0%,43.0%\nEmployees,1200,1150\n"
  text: >-
    Revenue [grew|ok] [20%|ok] to $[492 million|ok] in 2024. Cost of sales was $[280.5 million|ok], up from $[250 million|ok] a year earlier.
    Gross margin improved by [4|ok] percentage points. Gross profit reached $[221.5 million|WRONG] in 2024.
    The number of employees [increased|WRONG] to [1,150|ok]. Revenue rose $[92 million|WRONG] year over year.
- name: budget and actual
  table: "Department,Budget,Actual\nSales,500,560\nLegal,200,180\nIT,300,300\n"
  text: >-
    Sales spent [560|ok] against a budget of [500|ok]. Legal's actual was [20|ok] below budget. Legal [exceeded|WRONG] its budget.
    Sales was [12%|ok] over budget. The total budget was [1,100|WRONG].
- name: last year and this year
  table: "Shop,Last year,This year\nQuay,200,250\nMill,100,90\n"
  text: "Quay [grew|ok] [25%|ok]. Mill [rose|WRONG] this year. Mill had [100|ok] last year."
- name: people
  table: "Name,Department,City,Salary,Start date\nIda Voss,Legal,Oslo,72000,2019-03-01\nOmar Reyes,Sales,Lima,58000,2021-09-15\nUna Park,Sales,Oslo,64000,2020-01-20\n"
  text: >-
    Ida Voss works in [Legal|ok] and earns $[72,000|ok]. Reyes is based in [Oslo|WRONG]. [Two|ok] employees work in Sales.
    Una Park started in [2018|WRONG]. The average salary in Sales is [61,000|ok]. Una Park earns [more|WRONG] than Ida Voss.
- name: a league
  table: "Team,Played,Won,Drawn,Lost,Points\nAshby,10,7,2,1,23\nColne,10,5,1,4,16\nDeal,10,2,3,5,9\n"
  text: "Ashby won [7|ok] games and lost [two|WRONG]. Ashby are [seven|ok] points ahead of Colne. Deal are [bottom|ok] with [9|ok] points."
- name: scores
  table: "Home,Away,Home goals,Away goals\nAshby,Colne,2,2\nDeal,Frome,0,3\nHythe,Leek,1,0\n"
  text: "Ashby and Colne [drew|ok] [2-2|ok]. Frome won [3-1|WRONG] at Deal. Leek were [beaten|ok] by Hythe. Hythe [drew|WRONG] with Leek. Frome scored [three|ok] goals."
- name: fractions as percentages
  table: "Channel,Visits,Conversion rate\nEmail,12000,0.045\nSearch,48500,0.021\n"
  text: "Email converted at [4.5%|ok]. Search had a conversion rate of [3.1%|WRONG]. Search drew [four times|ok] as many visits as Email. Search had [nearly 50,000|ok] visits."
- name: a year-long series
  table: "Month,Signups\nJanuary,120\nFebruary,135\nMarch,90\nApril,160\nMay,160\n"
  text: >-
    Signups [dropped|ok] by [a third|ok] in March. April saw [70|ok] more signups than March. Signups were [unchanged|ok] in May.
    The [lowest|WRONG] month was January. Signups averaged [133|ok] a month. Signups [fell|WRONG] between January and May.
    There were [665|ok] signups over the five months.
- name: a number like a year
  table: "Shop,Units\nQuay,2019\nMill,1950\n"
  text: "Quay sold [2019|ok] units. Mill sold [1905|WRONG] units."
- name: a long table under headings
  table: "Support tickets by team and month 2026\nTeam,Month,Tickets opened,Tickets closed,Avg. resolution (hours),CSAT\nBilling,Jul 2026,412,398,18.5,91%\nBilling,Aug 2026,388,402,16.2,93%\nBilling,Sep 2026,455,430,19.8,89%\nTechnical,Jul 2026,\"1,204\",\"1,150\",31.0,82%\nTechnical,Aug 2026,\"1,310\",\"1,288\",29.4,84%\nTechnical,Sep 2026,\"1,187\",\"1,240\",26.7,87%\nOnboarding,Jul 2026,96,96,8.1,97%\nOnboarding,Aug 2026,142,135,9.4,95%\nOnboarding,Sep 2026,210,190,12.6,92%\n"
  text: "Across the quarter, the [three|ok] teams opened [5,404|ok] tickets and closed [5,329|ok].\n\n## Technical\n\nThe team closed [1,240|ok] tickets in September, [53|ok] more than it opened. CSAT [rose|ok] every month.\n\n## Onboarding\n\nOnboarding had the [lowest|WRONG] CSAT in September, at [92|ok]%.\n\n# Overall\n\nAugust was the [busiest|WRONG] month, with [1,840|ok] tickets opened."
- name: channels with a total row
  table: "Channel,Spend (€),Impressions,Clicks,Conversions,CTR,Cost per conversion (€)\nGoogle Search,\"12,400\",\"310,000\",\"14,880\",620,4.8%,20.00\nMeta,\"9,800\",\"1,225,000\",\"11,025\",350,0.9%,28.00\nLinkedIn,\"6,300\",\"140,000\",\"1,120\",70,0.8%,90.00\nTikTok,\"4,500\",\"900,000\",\"9,900\",150,1.1%,30.00\nEmail,600,\"85,000\",\"2,975\",240,3.5%,2.50\nTotal,\"33,600\",\"2,660,000\",\"39,900\",\"1,430\",1.5%,23.50\n"
  text: "We spent €[33.6k|ok] across [five|ok] channels and generated [1,430|ok] conversions, at an average cost of €[23.50|ok] each. Meta's click-through rate was [0.9|ok]%. LinkedIn cost €[90|ok] per conversion, [three times|ok] TikTok's cost. Spend on LinkedIn (€[6,300|ok]) exceeded that on TikTok (€[4,500|ok]) by [40|ok]%. Apart from Google Search, Email had the [highest|ok] CTR."
- name: a staff list
  table: "Employee,Department,Location,Start date,Salary,Remote\nPriya Nair,Engineering,Berlin,2019-03-11,92000,Yes\nTom Okafor,Sales,London,2021-07-01,61000,No\nLena Fischer,Engineering,Berlin,2017-01-16,104000,No\nMarco Rossi,IT,Milan,2023-10-02,54000,Yes\nSara Lind,Sales,Stockholm,2020-05-18,67000,Yes\nYuki Tanaka,Engineering,London,2022-02-14,88000,Yes\n"
  text: "The company has [six|ok] employees, half of whom work in Engineering. Marco Rossi works in [IT|ok] and is the most [recent|ok] hire. The average salary in Engineering is about [95,000|ok], compared with [64,000|ok] in Sales. [Four|ok] of the [six|ok] employees are remote. Sara Lind started [before|WRONG] Priya Nair. [Nobody|ok] in Sales earns more than 70,000. The table lists [seven|WRONG] employees. The [most common|ok] department is Engineering, with [three|ok] people, followed by Sales with [three|WRONG]."
- name: this month, last month and a target
  table: "KPI,This month,Last month,Target\nRevenue,\"$84,200\",\"$79,500\",\"$90,000\"\nNew leads,412,455,400\n"
  text: "Revenue was $[84,200|ok] this month, up [5.9|ok]% from $[79,500|ok] last month and [6.4|ok]% below the target of $[90,000|ok]. New leads were [455|WRONG] this month."
- name: headers that a small word tells apart
  table: "Month,Cash in,Cash out\nJanuary,40000,46000\nFebruary,42000,45500\nMarch,51000,47000\n"
  text: "Cash in [rose|ok] every month. Cash out [rose|WRONG] every month. Cash out was [51,000|WRONG] in March."
- name: above a quota for each
  table: "Rep,Quota,Bookings\nKim,200000,236000\nRaj,200000,184000\nMo,150000,151500\n"
  text: "Bookings are [above|ok] the quota for Kim (by [18|ok]%) and for Mo (by [1|ok]%). Bookings are [above|WRONG] the quota for Raj."
- name: a column for each sector
  table: "Employment share\nYear,Agriculture,Industry,Services\n2018,4%,25%,71%\n2019,3%,27%,70%\n2030*,2%,29%,69%\n"
  text: "Services had the [largest|ok] share in 2019. Agriculture had the [largest|WRONG] share in 2019. Up to 2019, Industry [peaked|ok] in 2019."
- name: numbered weeks
  table: "Week,Line,Units produced\n1,A,1200\n1,B,980\n2,A,1250\n2,B,1010\n"
  text: "Total units produced were [2,260|ok] in week 2. Line B produced [1,200|WRONG] units in week 1."
- name: a number inside a code supports nothing
  table: "Day,Icon,Temperature (°C)\n2025-02-10,10d,4.5\n2025-02-11,04n,6.1\n2025-02-12,04n,7.2\n"
  text: "Temperatures ranged from [10|not ok]°C to [19|WRONG]°C."
- name: an income statement with costs in brackets
  table: "Income statement (in thousands of USD)\n,FY2024,FY2025\nRevenue,\"48,210\",\"55,940\"\nCost of revenue,\"(19,770)\",\"(21,820)\"\nGross profit,\"28,440\",\"34,120\"\nResearch and development,\"(9,310)\",\"(11,050)\"\nSales and marketing,\"(14,980)\",\"(15,400)\"\nGeneral and administrative,\"(5,620)\",\"(5,480)\"\nOperating income (loss),\"(1,470)\",\"2,190\"\nNet income (loss),\"(1,905)\",\"1,612\"\n"
  text: "R&D spending increased [19|ok]% to $[11.1 million|ok], while G&A [declined|ok] slightly. Sales and marketing remained the largest operating expense at $[15.4 million|ok]. Cost of revenue [fell|WRONG] to $[21.8 million|ok]."
- name: units are not a unit cost
  table: "SKU,Product,Category,Warehouse,On hand,Reorder level,Unit cost\nA-100,Oak desk,Furniture,Leeds,14,20,£189.00\nA-101,Standing desk,Furniture,Bristol,42,15,£349.00\nB-200,Desk lamp,Lighting,Leeds,0,30,£24.50\nB-201,Floor lamp,Lighting,Leeds,65,25,£59.00\nC-300,Monitor arm,Accessories,Bristol,120,40,£39.99\nC-301,Cable tray,Accessories,Glasgow,8,50,£12.00\n"
  text: "Leeds holds 79 units across [three|ok] SKUs, while Bristol holds 162. The monitor arm is stored in [Glasgow|WRONG]."
- name: a season at home and away
  table: "Date,Home,Away,Home goals,Away goals,Attendance\n2026-08-15,Riverside,Kingsport,2,1,8120\n2026-08-22,Ashby Town,Riverside,0,0,4305\n2026-08-29,Riverside,Northgate,1,3,7980\n2026-09-05,Millbrook,Riverside,1,2,3650\n2026-09-12,Riverside,Eastfield,4,0,9045\n"
  text: "They were held to a draw at Ashby Town before losing [3-1|ok] at home to Northgate. Riverside won [three|?], scoring [nine|?] goals."
- name: overtaking
  table: "Electric cars as a share of new car sales (%)\nCountry,2020,2021,2022,2023\nNorway,74.3,86.2,87.8,90.4\nSweden,32.2,45.0,56.1,59.8\nGermany,13.5,26.0,31.4,24.6\nFrance,11.2,18.3,21.6,26.0\nUS,2.2,4.5,7.4,9.5\n"
  text: "France [overtook|ok] Germany in 2023. The US reached [9.5|ok]% in 2023."
- name: month over month and since
  table: "Month,New MRR,Expansion MRR,Churned MRR,Ending MRR,Customers,Churn rate\n2026-07,\"$18,200\",\"$6,400\",\"$5,100\",\"$412,000\",806,1.3%\n2026-08,\"$21,500\",\"$7,100\",\"$6,800\",\"$433,800\",841,1.7%\n2026-09,\"$16,900\",\"$9,300\",\"$4,200\",\"$455,800\",868,1.0%\n2026-10,\"$24,700\",\"$8,000\",\"$7,900\",\"$480,600\",905,1.7%\n"
  text: "MRR ended October at $[480.6k|ok], up [5.4|ok]% month over month and [16.7|ok]% since July. Expansion averaged $[7,700|ok] a month."
- name: two answers together
  table: "Question,Strongly agree,Agree,Neutral,Disagree,Responses\nI feel valued at work,22%,41%,20%,17%,312\nMy workload is manageable,9%,33%,21%,37%,310\nI would recommend us as an employer,35%,44%,13%,8%,308\n"
  text: "Overall, [63|ok]% of staff agree or strongly agree that they feel valued at work."
- name: a part of its own budget
  table: "Project,Owner,Status,Budget (£k),Spent (£k),Due\nAtlas,Nadia,On track,250,180,30/06/2027\nBorealis,Owen,At risk,120,135,15/03/2027\nCygnus,Nadia,Complete,80,76,01/12/2026\nDelta,Farid,On track,400,150,30/09/2027\n"
  text: "Delta has the [largest|ok] budget but has used only [37.5|ok]% of it. In total, £541k of the £[850k|ok] budget has been spent."

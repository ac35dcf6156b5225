summary: List what invented sample clouds charge for an hour of a GPU.
price: 3
max_age_hours: 720
key: cloud, gpu
source: Invented sample data
columns:
  cloud: text
  gpu: text
  usd_per_hour: { type: number, description: The price of one GPU on demand. }
  in_stock: integer
  spot: boolean
  listed_on: date
